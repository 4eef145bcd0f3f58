fn main() -> std::process::ExitCode {
    tiltyard_core::run(problem_102775h::answer)
}
