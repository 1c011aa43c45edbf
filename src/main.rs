//! The `hanxin` command.

fn main() -> std::process::ExitCode {
    hanxin::cli_main()
}
