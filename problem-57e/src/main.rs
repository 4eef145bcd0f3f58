fn main() -> std::process::ExitCode {
    tiltyard_core::run(problem_57e::answer)
}
