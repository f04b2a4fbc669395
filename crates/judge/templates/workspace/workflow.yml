name: judge

on:
  push:
  pull_request:

permissions:
  contents: read

env:
  # SET THIS: where judge comes from, as the arguments of `cargo install`.
  # For a git repository: --git URL --rev COMMIT judge
  JUDGE_SOURCE: ""

jobs:
  verify:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - name: Restore judge
        id: judge
        uses: actions/cache/restore@v4
        with:
          path: ~/.cargo/bin/judge
          key: judge-binary-${{ runner.arch }}-${{ hashFiles('.github/workflows/judge.yml') }}

      - name: Install judge
        if: steps.judge.outputs.cache-hit != 'true'
        run: |
          if [ -z "$JUDGE_SOURCE" ]; then
            echo "::error file=.github/workflows/judge.yml::Set JUDGE_SOURCE in this file to say where judge comes from."
            exit 1
          fi
          read -ra from <<< "$JUDGE_SOURCE"
          cargo install --locked "${from[@]}"

      - name: Keep judge
        if: steps.judge.outputs.cache-hit != 'true'
        uses: actions/cache/save@v4
        with:
          path: ~/.cargo/bin/judge
          key: ${{ steps.judge.outputs.cache-primary-key }}

      # A saved cache never changes, so each run restores the latest and saves its own.
      - name: Restore earlier results
        id: results
        uses: actions/cache/restore@v4
        with:
          path: ~/.cache/judge
          key: judge-results-${{ runner.arch }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: judge-results-${{ runner.arch }}-

      # Unlike `judge generate --check`, this runs only the generators that have changed.
      - name: Check that the committed tests are up to date
        run: |
          judge generate
          changes=$(git status --porcelain --untracked-files=all -- testdata)
          if [ -n "$changes" ]; then
            echo "$changes"
            echo "::error::The committed tests are out of date. Run judge generate, and commit testdata/."
            exit 1
          fi

      - name: Verify
        # A shared runner is too noisy to judge time margins by.
        run: judge verify --strict --allow thin_margin --junit junit.xml

      - name: Keep the results
        if: ${{ !cancelled() && steps.results.outcome == 'success' }}
        uses: actions/cache/save@v4
        with:
          path: ~/.cache/judge
          key: ${{ steps.results.outputs.cache-primary-key }}

      - name: Upload the JUnit report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: junit
          path: junit.xml
          if-no-files-found: ignore
