use serde_json::json;
use tiltyard_input::{Draw, Recording};

#[test]
fn version_2_has_this_shape() {
    let mut draw = Draw::replay(vec![1, 0, 7, 0, 0]);
    draw.list(0..=3, |draw| draw.square(1..=2, |draw| draw.int(0..=9)));
    draw.index(draw.last_drawn());
    let recording = draw.into_recording();
    let sent = json!({
        "choices": [
            {"rank": 1, "max": 3}, {"rank": 0, "max": 1}, {"rank": 7, "max": 9}, {"rank": 0, "max": 0}
        ],
        "collections": [
            {"shape": "List", "length_at": 0, "items": [{"start": 1, "end": 3}], "indices": [{"at": 3, "axis": "Row"}]},
            {"shape": "Square", "length_at": 1, "items": [{"start": 2, "end": 3}], "indices": []}
        ]
    });
    assert_eq!(serde_json::to_value(&recording).unwrap(), sent);
    assert_eq!(serde_json::from_value::<Recording>(sent).unwrap(), recording);
}
