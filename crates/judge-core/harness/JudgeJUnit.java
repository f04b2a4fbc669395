import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.InputStreamReader;

/** Runs one case of JUnit. Stdin has a token, which the report must repeat, and then `Class::method`. */
public final class JudgeJUnit {
    interface Runner {
        /** Adds what went wrong to `failures`, and returns how many runs of the method passed. */
        int run(Class<?> tests, String method, java.util.List<Throwable> failures) throws Exception;
    }

    public static void main(String[] args) throws Exception {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
        String token = input.readLine();
        String[] name = input.readLine().split("::");
        System.in.close();
        System.setIn(new java.io.ByteArrayInputStream(new byte[0]));
        java.io.PrintStream errors = System.err;

        Runner runner = (Runner) Class.forName("JudgeJUnit" + args[0]).getDeclaredConstructor().newInstance();
        java.util.List<Throwable> failures = new java.util.ArrayList<>();
        int passed = runner.run(Class.forName(name[0], false, JudgeJUnit.class.getClassLoader()), name[1], failures);
        String report = passed > 0 ? "passed\n" : "failed\nthe case did not run";
        if (!failures.isEmpty()) {
            Throwable failure = failures.get(0);
            boolean isAssertion = failure instanceof AssertionError;
            report = isAssertion ? "failed\n" + (failure.getMessage() == null ? "an assertion failed" : failure.getMessage()) : "raised\n" + failure;
            if (!isAssertion) showOwnFrames(failure, errors);
        }
        try (FileOutputStream file = new FileOutputStream("judge-report")) {
            file.write((token + " " + report).getBytes("UTF-8"));
        }
        Runtime.getRuntime().halt(report.startsWith("raised") ? 1 : 0);
    }

    private static void showOwnFrames(Throwable failure, java.io.PrintStream errors) {
        errors.println(failure);
        for (StackTraceElement frame : failure.getStackTrace()) {
            if (!frame.getClassName().matches("(org\\.junit|junit|java|jdk|sun)\\..*|JudgeJUnit.*")) errors.println("  at " + frame);
        }
    }
}
