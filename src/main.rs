//! The `algo` command. It is a crate apart from the library, so it can reach only
//! what `tools` offers.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
