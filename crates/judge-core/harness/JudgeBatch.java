import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Makes many builds in one JVM, each with a new compiler and alone in the working folder. batch.rs has the layout. */
public class JudgeBatch {
    public static void main(String[] args) throws IOException {
        // What the launcher `javac` would search.
        System.setProperty("env.class.path", ".");
        Files.createDirectory(Path.of(".built"));
        for (int number = 0; number < Integer.parseInt(args[0]); number++) {
            build(number);
            for (Path entry : entries(Path.of("."))) {
                if (!entry.getFileName().toString().startsWith(".")) remove(entry);
            }
        }
    }

    static void build(int number) throws IOException {
        String[] files = items(number, "files");
        for (int at = 0; at < files.length; at += 2) {
            Path file = Path.of(files[at]).toAbsolutePath();
            Files.createDirectories(file.getParent());
            Files.copy(Path.of(files[at + 1]), file);
        }
        List<String> options = new ArrayList<>();
        for (String word : items(number, "args")) {
            if (!word.startsWith("-J")) options.add(word);
        }
        options.remove(0);
        StringWriter said = new StringWriter();
        int code = com.sun.tools.javac.Main.compile(options.toArray(new String[0]), new PrintWriter(said));
        // The compiler itself failed, perhaps for want of memory, and nothing in this JVM is to be trusted now.
        if (code > 1) System.exit(0);
        if (code != 0 || !Files.isDirectory(Path.of("classes"))) return;
        Path built = Files.createDirectory(Path.of(".built", Integer.toString(number)));
        Files.move(Path.of("classes"), built.resolve("classes"));
        Files.writeString(Path.of(".built", number + ".said"), said.toString());
    }

    static String[] items(int number, String kind) throws IOException {
        return Files.readString(Path.of(".batch", number + "." + kind)).split("\0");
    }

    static List<Path> entries(Path folder) throws IOException {
        List<Path> entries = new ArrayList<>();
        try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
            for (Path entry : stream) entries.add(entry);
        }
        return entries;
    }

    static void remove(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            for (Path entry : entries(path)) remove(entry);
        }
        Files.delete(path);
    }
}
