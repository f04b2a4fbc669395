import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

final class JudgeJUnit5 implements JudgeJUnit.Runner, TestExecutionListener {
    private java.util.List<Throwable> failures;
    private int passed;

    public int run(Class<?> tests, String method, java.util.List<Throwable> failures) {
        this.failures = failures;
        PostDiscoveryFilter filter = test -> {
            Object source = test.getSource().orElse(null);
            if (!(source instanceof MethodSource)) return FilterResult.included("");
            MethodSource found = (MethodSource) source;
            return FilterResult.includedIf(found.getMethodName().equals(method) && found.getClassName().equals(tests.getName()));
        };
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request()
            .selectors(DiscoverySelectors.selectClass(tests))
            .filters(filter, EngineFilter.includeEngines("junit-jupiter"));
        LauncherFactory.create().execute(request.build(), this);
        return passed;
    }

    // An aborted case fails too, or a student's code could pass one by having it skipped.
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        if (result.getStatus() != TestExecutionResult.Status.SUCCESSFUL) {
            failures.add(result.getThrowable().orElse(new AssertionError("the case did not pass")));
        } else if (test.isTest()) {
            passed++;
        }
    }
}
