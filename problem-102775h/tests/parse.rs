//! Boards as people type them.

fn answer(text: &str) -> Result<String, String> {
    tiltyard_core::on_text(problem_102775h::answer)(text).map_err(|error| error.to_string())
}

#[test]
fn letters_may_be_upper_case_or_spaced_out() {
    assert_eq!(answer("3\nP H x\n\npXX \nh\th h\n2 1\n3 3").as_deref(), Ok("3\n"));
}

#[test]
fn a_bad_row_is_refused_with_its_line() {
    for (row, error) in [
        ("p", "line 3: expected a row of 2 cells, found 1"),
        ("p p p", "line 3: expected a row of 2 cells, found 3"),
        ("p?", "line 3: expected a cell (h, p or x), found \"?\""),
        ("pх", "line 3: expected a cell (h, p or x), found \"х\""),
    ] {
        assert_eq!(answer(&format!("2\npp\n{row}\n1 1\n2 2\n")), Err(error.to_string()));
    }
}
