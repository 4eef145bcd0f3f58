//! The one place that reads what runtimes and sanitizers say when a program dies.

const LINES_KEPT: usize = 16;
const FRAMES_KEPT: usize = 3;
const SANITIZER_ERROR: &str = "ERROR: AddressSanitizer";
const PANIC: &str = "panicked at ";
const FRAME: &str = "  File \"";
const UNCAUGHT: &str = "Exception in thread \"";
/// A file of Go is built under this name.
const GO_FRAME: &str = "\t./Main.go:";
const UNDEFINED: &str = ": runtime error: ";

/// Why a program died.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Cause {
    /// Its recursion went too deep.
    Depth,
    /// It asked the system for too much at once.
    Memory,
    /// A number did not fit its type.
    Overflow,
    OutOfBounds,
    /// It meant to: by an `assert`, a `panic!` or a `raise`.
    Assertion,
    /// It could not read what it was given, as with `int("x")`.
    Misread,
    /// It exited with a status other than 0, and there is no sign of a crash.
    Status,
    /// A sanitizer could not do its own work.
    Sanitizer,
    /// A function in a worker tried to read the input from where only a whole program has it.
    ReadsStdin,
    #[default]
    Other,
}

/// What compiled programs' runtimes print. The first that a message holds decides. Each is worded
/// so closely that a validator's own "x is out of bounds" is not taken for it.
const SIGNS: &[(&str, Cause)] = &[
    ("LeakSanitizer", Cause::Sanitizer),
    ("Sanitizer failed to allocate", Cause::Sanitizer),
    ("Shadow memory range", Cause::Sanitizer),
    ("Sanitizer: CHECK failed", Cause::Sanitizer),
    ("ASan runtime does not come first", Cause::Sanitizer),
    ("has overflowed its stack", Cause::Depth),
    ("Sanitizer: stack-overflow", Cause::Depth),
    ("memory allocation of ", Cause::Memory),
    ("std::bad_alloc", Cause::Memory),
    ("Sanitizer: out-of-mem", Cause::Memory),
    (" with overflow", Cause::Overflow),
    ("capacity overflow", Cause::Overflow),
    ("Overflow }", Cause::Overflow),
    ("TryFromIntError", Cause::Overflow),
    ("error: signed integer overflow", Cause::Overflow),
    ("error: shift exponent", Cause::Overflow),
    ("error: left shift", Cause::Overflow),
    ("cannot be represented in type", Cause::Overflow),
    ("range of representable values", Cause::Overflow),
    ("std::length_error", Cause::Overflow),
    ("std::bad_array_new_length", Cause::Overflow),
    ("std::invalid_argument", Cause::Other),
    ("what():  sto", Cause::Overflow),
    ("index out of bounds: the len", Cause::OutOfBounds),
    ("is out of bounds of `", Cause::OutOfBounds),
    ("out of range for slice", Cause::OutOfBounds),
    ("out of bounds for type", Cause::OutOfBounds),
    ("with insufficient space", Cause::OutOfBounds),
    ("-buffer-overflow", Cause::OutOfBounds),
    ("std::out_of_range", Cause::OutOfBounds),
    ("stack smashing detected", Cause::OutOfBounds),
    ("malloc(): ", Cause::OutOfBounds),
    ("free(): ", Cause::OutOfBounds),
    ("double free or corruption", Cause::OutOfBounds),
    ("goroutine stack exceeds", Cause::Depth),
    ("fatal error: runtime: out of memory", Cause::Memory),
    ("error: index out of range [", Cause::OutOfBounds),
    ("error: slice bounds out of range", Cause::OutOfBounds),
    ("error: makeslice: ", Cause::Overflow),
    (UNDEFINED, Cause::Other),
    ("attempt to divide by zero", Cause::Other),
    ("with a divisor of zero", Cause::Other),
    ("can't open file", Cause::Other),
    ("Could not find or load main class", Cause::Other),
    ("Main method not found", Cause::Other),
    ("ParseIntError", Cause::Misread),
    ("ParseFloatError", Cause::Misread),
    ("called `Option::unwrap()`", Cause::Misread),
    (PANIC, Cause::Assertion),
    (": Assertion ", Cause::Assertion),
    ("fatal error: all goroutines", Cause::Other),
    (GO_FRAME, Cause::Assertion),
];
/// The endings of the names of a JVM's exceptions.
const EXCEPTIONS: &[(&str, Cause)] = &[
    ("StackOverflowError", Cause::Depth),
    ("OutOfMemoryError", Cause::Memory),
    ("NegativeArraySizeException", Cause::Overflow),
    ("IndexOutOfBoundsException", Cause::OutOfBounds),
    ("NumberFormatException", Cause::Misread),
    ("InputMismatchException", Cause::Misread),
    ("NoSuchElementException", Cause::Misread),
    ("NullPointerException", Cause::Misread),
    ("ReadAfterEOFException", Cause::Misread),
    ("AssertionError", Cause::Assertion),
    ("IllegalArgumentException", Cause::Assertion),
    ("IllegalStateException", Cause::Assertion),
    ("lang.RuntimeException", Cause::Assertion),
    ("lang.Exception", Cause::Assertion),
    ("lang.Error", Cause::Assertion),
];
/// What a shell says of a script that is not there.
const MISSING: [&str; 2] = ["cannot open", "No such file"];

/// `None` if `stderr` shows no crash.
pub fn cause(stderr: &str) -> Option<Cause> {
    if is_traceback(stderr) {
        return Some(cause_in_python(stderr));
    }
    if let Some((_, report)) = stderr.split_once(UNCAUGHT) {
        return Some(cause_on_a_jvm(report));
    }
    // What a program prints before it panics is no part of the message.
    let message = &stderr[stderr.find(PANIC).unwrap_or(0)..];
    if let Some((_, cause)) = SIGNS.iter().find(|(sign, _)| message.contains(sign)) {
        return Some(*cause);
    }
    let last = stderr.lines().last()?;
    MISSING.iter().any(|sign| last.contains(sign)).then_some(Cause::Other)
}

/// A traceback ends with a frame, its line of source, and the exception, which is not indented.
fn cause_in_python(stderr: &str) -> Cause {
    let last_frame = stderr.rsplit(FRAME).next().unwrap_or_default();
    let source = last_frame.lines().nth(1).unwrap_or_default();
    let mut lines = last_frame.lines().skip(1);
    let exception = lines.find(|line| !line.starts_with(' ')).unwrap_or_default();
    let (name, message) = exception.split_once(": ").unwrap_or((exception, ""));
    let is_raised = source.contains(&format!("raise {}", name.rsplit('.').next().unwrap_or(name)));
    match name {
        "RecursionError" => Cause::Depth,
        "MemoryError" => Cause::Memory,
        "OverflowError" => Cause::Overflow,
        "ValueError" if message.starts_with("Exceeds the limit") => Cause::Overflow,
        "IndexError" => Cause::OutOfBounds,
        "AssertionError" => Cause::Assertion,
        "NotImplementedError" => Cause::Other,
        _ if is_raised => Cause::Assertion,
        "EOFError" | "KeyError" | "StopIteration" | "ValueError" => Cause::Misread,
        _ => Cause::Other,
    }
}

/// `report` is as in `main" java.lang.ArithmeticException: long overflow`. The last cause is the first.
fn cause_on_a_jvm(report: &str) -> Cause {
    let exception = report.rsplit_once("\nCaused by: ").or(report.split_once("\" "));
    let exception = exception.and_then(|(_, rest)| rest.lines().next()).unwrap_or_default();
    let (name, message) = exception.split_once(": ").unwrap_or((exception, ""));
    if name.ends_with("ArithmeticException") && message.ends_with("overflow") {
        return Cause::Overflow;
    }
    EXCEPTIONS.iter().find(|(ending, _)| name.ends_with(ending)).map_or(Cause::Other, |it| it.1)
}

/// Whether Python has printed an exception that nothing caught.
pub fn is_traceback(stderr: &str) -> bool {
    stderr.lines().any(|line| line.starts_with(FRAME))
}

/// A program whose thread dies, as one that was given a larger stack may, still exits with 0.
pub fn has_lost_a_thread(stderr: &str) -> bool {
    // A traceback alone may be of an exception that was caught and logged.
    let is_titled = ["in thread", "Process Process-"].iter().any(|it| stderr.contains(it));
    // Only the end of standard error is kept, and a deep recursion's title is far from that.
    let is_of_a_thread = is_titled || cause(stderr) == Some(Cause::Depth);
    stderr.contains(PANIC) || stderr.contains(UNCAUGHT) || is_traceback(stderr) && is_of_a_thread
}

/// The end of a standard error, with a sanitizer's or Go's report cut down to the program's own frames.
pub fn last_words(stderr: &str) -> String {
    let stacks =
        ["\n\nruntime stack:\n", "\n\ngoroutine "].iter().filter_map(|it| stderr.find(it)).min();
    let (stderr, stacks) = stderr.split_at(stacks.unwrap_or(stderr.len()));
    let (before, report) = stderr.split_at(stderr.find(SANITIZER_ERROR).unwrap_or(stderr.len()));
    let is_noise = |line: &str| {
        let is_rule = line.starts_with("==") && line.ends_with("==") && !report.is_empty();
        is_rule || line.is_empty() || line.starts_with("note: run with `RUST_BACKTRACE")
    };
    let mut lines: Vec<_> = before.lines().filter(|line| !is_noise(line.trim())).collect();
    let mut report = report.lines().map(str::trim).take_while(|line| !line.is_empty());
    lines.extend(report.next().map(|title| title.split(" on ").next().unwrap_or(title)));
    lines.extend(report.filter_map(own_frame).take(FRAMES_KEPT));
    let frames = stacks.lines().filter(|line| line.starts_with(GO_FRAME)).take(FRAMES_KEPT);
    lines.extend(frames.filter_map(|frame| frame.split(" +0x").next()));
    lines[lines.len().saturating_sub(LINES_KEPT)..].join("\n")
}

/// `in main /home/a.cpp:5`, of a frame that is in neither a system header nor a library.
fn own_frame(line: &str) -> Option<&str> {
    let frame = &line[line.strip_prefix('#').and(line.find(" in "))? + 1..];
    let is_system = [" /usr/", " ../", "/include/"].iter().any(|folder| frame.contains(folder));
    (!is_system && frame.ends_with(|c: char| c.is_ascii_digit())).then_some(frame)
}

/// The line at which a crash happened, if `stderr` names it.
pub fn place(stderr: &str) -> Option<&str> {
    fn location(line: &str) -> Option<&str> {
        if let Some((_, rest)) = line.split_once(PANIC) {
            return rest.split(": ").next().map(|place| place.trim_end_matches(':'));
        }
        let undefined = line.split_once(UNDEFINED).map(|(place, _)| place);
        undefined.or(line.trim_start().strip_prefix("File "))
    }
    let frame = stderr.split_once(SANITIZER_ERROR).and_then(|(_, report)| report.lines().nth(1));
    // A panic in a thread is followed by the one that its `join` causes. Python ends on the cause.
    let first_panic = stderr.lines().filter(|line| line.contains(PANIC)).find_map(location);
    let is_users_frame = |line: &&str| {
        let is_library =
            ["java.", "jdk.", "kotlin."].iter().any(|it| line.starts_with(&format!("\tat {it}")));
        line.starts_with(GO_FRAME) || line.starts_with("\tat ") && !is_library
    };
    let frame = frame.or_else(|| stderr.lines().find(is_users_frame).map(str::trim));
    frame.or(first_panic).or_else(|| stderr.lines().rev().find_map(location))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_ignores_the_values_in_the_message() {
        for (detail, expected) in [
            ("panicked at src/lib.rs:3:9: index is 7", "src/lib.rs:3:9"),
            ("status 101\nthread 'main' (81) panicked at a.rs:3:9:\nlen is 2", "a.rs:3:9"),
            ("status 101\nthread 'a' panicked at a.rs:8:1:\nx\npanicked at a.rs:2:5:", "a.rs:8:1"),
            ("x\n\tat java.base/java.util.A.b(A.java:9)\n\tat B.c(B.java:3)", "at B.c(B.java:3)"),
            ("panic: runtime error: index out of range [7]\n\t./Main.go:4", "./Main.go:4"),
            ("status 1\na.cpp:4:7: runtime error: signed integer overflow: 5", "a.cpp:4:7"),
            (
                "1\n  File \"a\", line 9\n  File \"a\", line 2, in f\nKeyError: 4",
                "\"a\", line 2, in f",
            ),
        ] {
            assert_eq!(place(detail), Some(expected));
        }
        assert_eq!(place("debugging 41"), None);
    }

    #[test]
    fn a_cause_is_read_from_the_message_and_not_from_what_surrounds_it() {
        let python = |source, error| format!("  File \"a\", line 2\n    {source}\n{error}");
        for (stderr, expected) in [
            (python("if integer overflow: x", "NameError: name 'x'"), Cause::Other),
            (python("a[9]", "IndexError: list index out of range"), Cause::OutOfBounds),
            (python("assert a", "AssertionError: out of bounds\nsee above"), Cause::Assertion),
            (python("raise ValueError(1)", "ValueError: 1"), Cause::Assertion),
            (python("if a != summ(b): raise Exception()", "NameError: summ"), Cause::Other),
            ("of 'std::invalid_argument'\n  what():  stoi".into(), Cause::Other),
            (python("int(x)", "ValueError: invalid literal"), Cause::Misread),
            (python("print(x)", "ValueError: Exceeds the limit (4300 digits)"), Cause::Overflow),
            (
                "with overflow?\npanicked at a.rs:1:1:\nindex out of bounds: the len is 2".into(),
                Cause::OutOfBounds,
            ),
            ("panicked at a.rs:1:1:\nattempt to add with overflow".into(), Cause::Overflow),
            ("panicked at a.rs:1:1:\nattempt to divide by zero".into(), Cause::Other),
            ("a: a.cpp:3: int main(): Assertion `n < 9' failed.".into(), Cause::Assertion),
        ] {
            assert_eq!(cause(&stderr), Some(expected), "{stderr}");
        }
        assert_eq!(cause("FAIL index out of bounds, or an integer overflow"), None);
    }

    #[test]
    fn a_sanitizers_report_keeps_the_programs_own_frames() {
        let report = "debug\n=====\n==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x6\n\
            READ of size 4\n    #0 0x1 in at /usr/include/c++/12/vector:9\n    \
            #1 0x2 in main /w/a.cpp:5\n    #2 0x3 in _start (/w/a+0x1)\n\nallocated by\n    \
            #0 0x4 in main /w/a.cpp:3\n";
        let words = last_words(report);
        assert_eq!(
            words,
            "debug\nERROR: AddressSanitizer: heap-buffer-overflow\nin main /w/a.cpp:5"
        );
        assert_eq!(place(&words), Some("in main /w/a.cpp:5"));
    }
}
