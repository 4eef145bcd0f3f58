//! The keys that `watch` takes on a terminal.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal;

pub const LEGEND: &str =
    "↑↓ problem  ←→ failure  s submit  c copy  d draft  a add the case  q quit";

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Up,
    Down,
    Left,
    Right,
    Letter(char),
    CtrlC,
    Other,
}

/// Dropping it gives the terminal back as it was, after a panic too.
pub struct Keyboard(Receiver<Key>);

impl Keyboard {
    pub fn open() -> Option<Self> {
        if !io::stdin().is_terminal() {
            return None;
        }
        terminal::enable_raw_mode().ok()?;
        let (sender, keys) = mpsc::channel();
        // On a terminal that has been closed, a read may never return.
        thread::spawn(move || {
            let events = std::iter::from_fn(|| event::read().ok());
            events.filter_map(|it| it.as_key_press_event()).try_for_each(|it| sender.send(key(it)))
        });
        Some(Self(keys))
    }

    pub fn pressed(&self) -> Option<Key> {
        self.0.try_recv().ok()
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        let _ = terminal::disable_raw_mode();
    }
}

fn key(event: KeyEvent) -> Key {
    let is_plain = event.modifiers.difference(KeyModifiers::SHIFT).is_empty();
    match event.code {
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Char('c') if event.modifiers == KeyModifiers::CONTROL => Key::CtrlC,
        KeyCode::Char(letter) if is_plain => Key::Letter(letter.to_ascii_lowercase()),
        _ => Key::Other,
    }
}
