fn main() -> std::process::ExitCode {
    merels::internals::main()
}
