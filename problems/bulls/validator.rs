fn main() {
    judge_kit::validator(|input, args| {
        let guesses = input.int("N", 1..=50)?;
        input.space()?;
        let digits = input.int("K", 1..=args.get("--max-digits", 10))?;
        input.newline()?;
        for _ in 0..guesses {
            input.word("the guess", "0123456789", digits..=digits)?;
            input.space()?;
            input.int("bulls", 0..=digits)?;
            input.newline()?;
        }
        Ok(())
    })
}
