//! What a disguise leaves alone, in every language that has a grammar.

use std::collections::BTreeSet;

use judge_source::{FeatureKind, Shape};

fn shape(extension: &str, text: &str) -> Shape {
    Shape::of(&[(format!("a.{extension}"), text.to_owned())], false)
}

/// The hash and the line of each value that the program computes.
fn values(extension: &str, text: &str) -> Vec<(u64, u32)> {
    let features = shape(extension, text).features.into_iter();
    features.filter(|feature| matches!(feature.kind, FeatureKind::Value(_))).map(|one| (one.hash, one.line)).collect()
}

#[track_caller]
fn assert_same_values(extension: &str, original: &str, copy: &str) {
    let [ours, theirs] = [original, copy].map(|text| values(extension, text));
    let lacking = |these: &[(u64, u32)], those: &[(u64, u32)]| -> BTreeSet<u32> {
        these.iter().filter(|(hash, _)| those.iter().all(|other| other.0 != *hash)).map(|(_, line)| *line).collect()
    };
    assert!(ours.len() >= 8, "{extension}: only {} values", ours.len());
    let none = BTreeSet::new();
    assert_eq!((&lacking(&ours, &theirs), &lacking(&theirs, &ours)), (&none, &none), "the lines that differ in {copy}");
}

/// Each copy has other names and another loop, swaps a comparison and the branches, moves code into a function, and
/// adds dead statements and a function that is never called.
const DISGUISED: [(&str, &str, &str); 9] = [
    (
        "c",
        r#"int main() { int n, s = 0; scanf("%d", &n);
            for (int i = 1; i < n; i++) if (i % 3 == 0) s += i * 7; else s--;
            printf("%d", s); }"#,
        r#"int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }
            int times(int x) { return 7 * x; }
            int main() { int k = 1, total = 0, m; scanf("%d", &m); int junk = m * 5;
            while (m > k) { if (0 != k % 3) { total = total - 1; } else { total = times(k) + total; } ++k; }
            if (0) puts("never");
            printf("%d", total); return 0; }"#,
    ),
    (
        "cpp",
        "int main() { int n, s = 0; std::cin >> n;
            for (int i = 1; i < n; i++) if (i % 3 == 0) s += i * 7; else s--;
            std::cout << s; }",
        "#define rep(i, a, b) for (int i = (a); i < (b); ++i)\n#define SEVEN 7
            struct Tree { int size; void add(int x) { size += x; } };
            void grow(int &sum, int x) { sum += x * SEVEN; }
            int main() { int total = 0, m; cin >> m; int junk = m * 5;
            rep(k, 1, m) { if (!(k % 3 == 0)) total -= 1; else grow(total, k); }
            cout << total; }",
    ),
    (
        "java",
        "class A { public static void main(String[] args) { int n = new Scanner(System.in).nextInt(), s = 0;
            for (int i = 1; i < n; i++) if (i % 3 == 0) s += i * 7; else s--;
            System.out.println(s); } }",
        "class B { static int total = 0; static int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }
            static void show() { System.out.println(total); }
            public static void main(String[] x) { Scanner in = new java.util.Scanner(System.in); int m = in.nextInt();
            int k = 1, junk = m * 5;
            while (m > k) { switch (k % 3) { case 0: total += 7 * k; break; default: total -= 1; } k += 1; }
            show(); } }",
    ),
    (
        "cs",
        "class A { static void Main() { int n = int.Parse(Console.ReadLine()), s = 0;
            for (int i = 1; i < n; i++) if (i % 3 == 0) s += i * 7; else s--;
            Console.WriteLine(s); } }",
        "class B { static int Gcd(int a, int b) { return b == 0 ? a : Gcd(b, a % b); }
            static int Times(int x) => 7 * x;
            static void Main() { var line = Console.ReadLine(); var m = int.Parse(line); int k = 1, total = 0;
            int junk = m * 5;
            while (m > k) { total = k % 3 != 0 ? total - 1 : total + Times(k); ++k; }
            Console.WriteLine(total); } }",
    ),
    (
        "go",
        "package main\nfunc main() { var n int; fmt.Scan(&n); s := 0
            for i := 1; i < n; i++ { if i%3 == 0 { s += i * 7 } else { s-- } }
            fmt.Println(s) }\n",
        "package main\nfunc gcd(a, b int) int { return gcd(b, a%b) }
            func times(x int) int { return 7 * x }
            func main() { total, k := 0, 1; var m int; fmt.Scan(&m); junk := m * 5
            for m > k { switch k % 3 { case 0: total = total + times(k); default: total -= 1 }; k += 1 }
            fmt.Println(total) }\n",
    ),
    (
        "js",
        "const n = Number(fs.readFileSync(0)); let s = 0;
            for (let i = 1; i < n; i++) if (i % 3 === 0) s += i * 7; else s--;
            console.log(s);",
        "function gcd(a, b) { return b ? gcd(b, a % b) : a; }
            function solve(m) { var k = 1, total = 0, junk = m * 5;
            while (m > k) { if (k % 3 != 0) { total -= 1; } else { total = total + 7 * k; } ++k; } return total; }
            const show = (x) => console.log(x);
            show(solve(Number(fs.readFileSync(0))));",
    ),
    (
        "pas",
        "var n, s, i: integer; begin readln(n); s := 0;
            for i := 1 to n do if i mod 3 = 0 then s := s + i * 7 else s := s - 1;
            writeln(s); end.",
        "program Mine; var m, total, k, junk: integer;
            function Gcd(a, b: integer): integer; begin Gcd := Gcd(b, a mod b); end;
            function Times(x: integer): integer; begin Times := 7 * x; end;
            BEGIN total := 0; k := 1; ReadLn(M); junk := m * 5;
            while m >= k do begin if k mod 3 <> 0 then Dec(total) else Inc(total, times(k)); Inc(k); end;
            WriteLn(total); END.",
    ),
    (
        "py",
        "n = int(input())\ns = 0\nfor i in range(1, n):\n  if i % 3 == 0:\n    s += i * 7\n  else:\n    s -= 1\nprint(s)\n",
        "def gcd(a, b):\n  return gcd(b, a % b)\ndef solve(m):\n  k, total = 1, 0\n  junk = m * 5\n  while m > k:\n    \
            total = total - 1 if not 0 == k % 3 else total + 7 * k\n    k += 1\n  return total\n\
            line = input()\nprint(solve(int(line)))\n",
    ),
    (
        "rs",
        r#"fn main() { let n: i32 = read(stdin()); let mut s = 0;
            for i in 1..n { if i % 3 == 0 { s += i * 7; } else { s -= 1; } }
            println!("{}", s); }"#,
        r#"fn gcd(a: i32, b: i32) -> i32 { gcd(b, a % b) }
            fn times(x: i32) -> i32 { 7 * x }
            fn main() { let mut total = 0; let mut k = 1; let m: i32 = read(stdin()); let junk = m * 5;
            while m > k { total = match k % 3 { 0 => total + times(k), _ => total - 1 }; k += 1; }
            println!("{}", total); }"#,
    ),
];

#[test]
fn a_disguised_copy_computes_the_same_values_in_every_language() {
    for (extension, original, copy) in DISGUISED {
        assert_same_values(extension, original, copy);
        assert_eq!(shape(extension, copy).uncalled, 1, "{extension}");
    }
}

#[test]
fn another_computation_gives_other_values() {
    for (extension, original, _) in DISGUISED {
        let hashes = |text: &str| values(extension, text).into_iter().map(|(hash, _)| hash).collect::<BTreeSet<_>>();
        assert_ne!(hashes(original), hashes(&original.replace("i * 7", "i / 7")), "{extension}");
    }
}

#[test]
fn a_comprehension_is_the_loop_that_it_stands_for() {
    assert_same_values(
        "py",
        "a = input()\nprint([x * 2 for x in a if x > 3])\n",
        "b = input()\nc = []\nfor i in range(len(b)):\n  if 3 < b[i]:\n    c.append(2 * b[i])\nprint(c)\n",
    );
}

#[test]
fn loops_conditions_and_squares_may_be_written_in_other_ways() {
    assert_same_values(
        "java",
        "class A { public static void main(String[] x) { int n = new Scanner(System.in).nextInt();
        for (int i = 0; i < 10; i++) if (n >= 0 && i % n == 1) System.out.println(i * i); } }",
        "class A { public static void main(String[] x) { int n = new Scanner(System.in).nextInt(), i = 0;
        while (true) { if (i > 9) { break; }
        if (n > -1) { if (i % n == 1) { System.out.print(Math.pow(i, 2)); } } i++; } } }",
    );
    assert_same_values(
        "py",
        "n = int(input())\nwhile n >= 1:\n  if n % 2 and n % 5:\n    print(n * n)\n  n -= 3\n",
        "n = int(input())\nwhile True:\n  if n <= 0:\n    break\n  if n % 2:\n    if n % 5:\n      print(n ** 2)\n  n -= 3\n",
    );
}

#[test]
fn a_choice_may_be_moved_into_a_function_and_brackets_may_be_moved() {
    assert_same_values(
        "c",
        r#"int main() { int a, b, c; scanf("%d %d %d", &a, &b, &c);
        if (c % 2 == 0) a += b * c * 3; else a -= b;
        return a; }"#,
        r#"int apply(int x, int y, int z) { if (z % 2) return x - y; return x + y * (3 * z); }
        int main() { int p, q, r; scanf("%d %d %d", &p, &q, &r); return apply(p, q, r); }"#,
    );
}

#[test]
fn an_editor_s_comments_are_nobody_s_own() {
    let program = shape("java", "class A { // TODO Auto-generated method stub\n// adds the numbers\n}");
    let comments = program.features.iter().filter(|feature| feature.kind == FeatureKind::Comment);
    assert_eq!(comments.map(|feature| feature.text.as_deref()).collect::<Vec<_>>(), [Some("adds the numbers")]);
}

#[test]
fn dead_code_is_left_out_of_the_wording_too() {
    let original = "n = int(input())\nprint(n * n + 1)\n";
    let copy = "def unused(a):\n  return a\nm = int(input())\njunk = m + 5\nprint(m * m + 1)\n";
    assert_eq!(shape("py", original).nameless, shape("py", copy).nameless);
    assert_ne!(shape("py", original).tokens, shape("py", copy).tokens);
}

#[test]
fn every_function_counts_in_a_program_that_reads_nothing() {
    let library = shape("py", "def f(a):\n  return a * 2\ndef g(a):\n  return a + 9\nprint(f(1))\n");
    assert_eq!(library.uncalled, 0);
    assert!(library.features.iter().any(|feature| feature.kind == FeatureKind::Value(1) && feature.line == 3));
}

#[test]
fn a_method_that_a_library_calls_is_followed() {
    let program = shape(
        "java",
        "class A implements Runnable { public static void main(String[] a) { new Thread(new A()).start(); }
        public void run() { System.out.println(new Scanner(System.in).nextInt() * 3); }
        int unused(int x) { return x + 1; } }",
    );
    assert_eq!(program.uncalled, 1);
    assert!(program.features.iter().any(|feature| feature.kind == FeatureKind::Value(1) && feature.line == 1));
}

#[test]
fn a_language_without_a_grammar_has_its_wording() {
    let [a, b] = ["f xs = sum (map g xs) + 1 -- mine", "h ys = sum (map k ys) + 1"].map(|text| shape("hs", text));
    assert!(!a.is_parsed && !a.features.is_empty());
    assert_eq!(a.nameless, b.nameless);
}

#[test]
fn code_of_any_depth_or_size_has_a_shape() {
    let calls: String =
        (0..3000).map(|n| format!("int f{n}(int a) {{ return f{0}(a) + f{0}(a + 1); }}\n", n + 1)).collect();
    let variables: String = (0..3000).map(|n| format!("int v{n} = 1; while (v0) v{n}++;\n")).collect();
    let cases: String = (0..5000).map(|n| format!("case {n}: a++; break;")).collect();
    let macros: String = (0..30).map(|n| format!("#define M{n} {}\n", format!("M{} ", n + 1).repeat(50))).collect();
    for text in [
        format!("{calls} int main() {{ f0(1); }}"),
        format!("int main() {{ {variables} }}"),
        format!("int main() {{ switch (a) {{ {cases} }} }}"),
        format!("{macros} int main() {{ M0; }}"),
        format!("int main() {{ a = {}1; }}", "1 + ".repeat(20_000)),
        format!("int main() {{ {} a++; }}", "if (a) b++; else ".repeat(5000)),
        format!("int main() {{ {}0{}; }}", "a[".repeat(90), "]++".repeat(90)),
    ] {
        assert!(!shape("cpp", &text).features.is_empty());
    }
}

#[test]
fn a_definition_with_no_name_defines_nothing() {
    let program = "int main() { int n; cin >> n; cout << n * 7 + 1; }";
    for line in ["#define )(", "#define )(a)", "#define * /", "#define 7 8", "#define"] {
        assert_eq!(values("cpp", &format!("{line}\n{program}")), values("cpp", &format!("\n{program}")), "{line}");
    }
}
