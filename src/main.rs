fn main() -> std::process::ExitCode {
    thigmo::main()
}
