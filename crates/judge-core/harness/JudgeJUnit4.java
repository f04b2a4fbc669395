import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.Result;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

final class JudgeJUnit4 implements JudgeJUnit.Runner {
    public int run(Class<?> tests, String method, java.util.List<Throwable> failures) {
        Filter filter = new Filter() {
            public boolean shouldRun(Description test) {
                // A parameterized run is called `method[3]`.
                String name = test.getMethodName();
                return test.isSuite() || (name != null && (name.equals(method) || name.startsWith(method + "[")));
            }

            public String describe() {
                return method;
            }
        };
        JUnitCore junit = new JUnitCore();
        junit.addListener(new RunListener() {
            public void testFailure(Failure failure) {
                failures.add(failure.getException());
            }

            // Or a student's code could pass a case by having it skipped.
            public void testAssumptionFailure(Failure failure) {
                failures.add(failure.getException());
            }
        });
        Result result = junit.run(Request.aClass(tests).filterWith(filter));
        return result.getRunCount();
    }
}
