fn main() -> std::process::ExitCode {
    tiltyard_core::run(problem_105151g::answer)
}
