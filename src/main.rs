//! The `proofpress` program.

fn main() -> std::process::ExitCode {
    proofpress::cli::run()
}
