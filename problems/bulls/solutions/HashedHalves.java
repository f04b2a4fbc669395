import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Random;
import java.util.StringTokenizer;

/** Meets in the middle, trusting a random 64-bit hash: a false match has a chance of about one in a billion. */
public class HashedHalves {
    private static final int SLOT_BITS = 18;

    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer line = new StringTokenizer(input.readLine());
        int guesses = Integer.parseInt(line.nextToken());
        int digits = Integer.parseInt(line.nextToken());

        Random random = new Random(572);
        long[][] columns = new long[digits][10];
        long target = 0;
        for (int i = 0; i < guesses; i++) {
            line = new StringTokenizer(input.readLine());
            String guess = line.nextToken();
            long weight = random.nextLong();
            target += weight * Integer.parseInt(line.nextToken());
            for (int at = 0; at < digits; at++) columns[at][guess.charAt(at) - '0'] += weight;
        }
        System.out.println(solve(columns, target));
    }

    private static String solve(long[][] columns, long target) {
        int digits = columns.length;
        long[] left = hashes(columns, 0, digits / 2);
        long[] right = hashes(columns, digits / 2, digits);

        // A chained table of right halves. Links are a half plus one, so that 0 ends a chain.
        int[] first = new int[1 << SLOT_BITS];
        int[] next = new int[right.length];
        for (int half = 0; half < right.length; half++) {
            next[half] = first[slot(right[half])];
            first[slot(right[half])] = half + 1;
        }

        long secret = -1;
        for (int half = 0; half < left.length; half++) {
            long wanted = target - left[half];
            for (int link = first[slot(wanted)]; link != 0; link = next[link - 1]) {
                if (right[link - 1] != wanted) continue;
                if (secret >= 0) return "Ambiguity";
                secret = (long) half * right.length + link - 1;
            }
        }
        if (secret < 0) return "Liar";
        return Long.toString((long) left.length * right.length + secret).substring(1);
    }

    private static int slot(long hash) {
        return (int) (hash >>> (64 - SLOT_BITS));
    }

    /** The hash of every number that these positions can hold, indexed by that number. */
    private static long[] hashes(long[][] columns, int from, int to) {
        long[] hashes = {0};
        for (int at = from; at < to; at++) {
            long[] longer = new long[hashes.length * 10];
            for (int half = 0; half < longer.length; half++) longer[half] = hashes[half / 10] + columns[at][half % 10];
            hashes = longer;
        }
        return hashes;
    }
}
