fn main() {
    judge_kit::validator(|input, _| {
        let m = input.int("m", 2..=4)?;
        input.space()?;
        let n = input.int("n", 2..=10)?;
        input.require(m <= n, "m is larger than n")?;
        input.bounded("m·n", m * n, 4..=21)?;
        input.newline()
    })
}
