fn main() {
    judge_kit::validator(|input, args| {
        let max_cells = args.get("--max-cells", 64);
        let pass = input.token("the pass")?;
        input.require(pass == "first", "a test starts with `first`")?;
        input.newline()?;
        let boards = input.int("T", 1..=2000)?;
        input.newline()?;
        for _ in 0..boards {
            let cells = input.word("the board", "HT", 2..=max_cells)?.len();
            input.require(cells.is_power_of_two(), format_args!("{cells} cells is not a power of two"))?;
            input.space()?;
            input.int("the key", 0..=cells as i64 - 1)?;
            input.newline()?;
        }
        Ok(())
    })
}
