fn main() -> std::process::ExitCode {
    allumette::__command()
}
