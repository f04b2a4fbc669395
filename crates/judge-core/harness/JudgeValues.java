/** Runs one call, and writes its value as the judge reads it. Names are in full, since a student may have a `List`. */
final class JudgeValues {
    interface Call {
        java.lang.Object value() throws java.lang.Throwable;
    }

    static void report(Call call) throws java.io.IOException {
        java.io.PrintStream errors = java.lang.System.err;
        java.lang.System.setIn(new java.io.ByteArrayInputStream(new byte[0]));
        java.lang.String report;
        int exitCode = 0;
        try {
            report = "gave\n" + show(call.value());
        } catch (java.lang.Throwable error) {
            error.printStackTrace(errors);
            report = "raised\n" + error;
            exitCode = 1;
        }
        try (java.io.FileOutputStream file = new java.io.FileOutputStream("judge-report")) {
            file.write(report.getBytes("UTF-8"));
        }
        // At once, whatever threads the student has left running.
        java.lang.Runtime.getRuntime().halt(exitCode);
    }

    private static java.lang.String show(java.lang.Object value) {
        if (value instanceof java.lang.CharSequence || value instanceof java.lang.Character) {
            return '"' + value.toString().replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
        }
        if (value instanceof java.util.Optional) {
            return show(((java.util.Optional<?>) value).orElse(null));
        }
        boolean isUnordered = value instanceof java.util.Map || value instanceof java.util.Set;
        java.util.StringJoiner items = new java.util.StringJoiner(", ", isUnordered ? "{" : "[", isUnordered ? "}" : "]");
        if (value instanceof java.util.Map) {
            for (java.util.Map.Entry<?, ?> entry : ((java.util.Map<?, ?>) value).entrySet()) {
                items.add(show(entry.getKey()) + ": " + show(entry.getValue()));
            }
        } else if (value instanceof java.util.Collection) {
            for (java.lang.Object item : (java.util.Collection<?>) value) items.add(show(item));
        } else if (value != null && value.getClass().isArray()) {
            for (int at = 0; at < java.lang.reflect.Array.getLength(value); at++) {
                items.add(show(java.lang.reflect.Array.get(value, at)));
            }
        } else {
            return java.lang.String.valueOf(value);
        }
        return items.toString();
    }
}
