//! The modules that a glob of the standard library brings in, and that hide a crate of their name.

use super::paths::Path;

const IN_CORE: &str = "alloc any arch array ascii borrow cell char clone cmp convert default error \
    f32 f64 ffi fmt future hash hint i8 i16 i32 i64 i128 isize iter marker mem net num ops option \
    panic pin prelude primitive ptr random range result simd slice str sync task time u8 u16 u32 u64 \
    u128 usize";
const IN_ALLOC: &str = "alloc borrow boxed collections ffi fmt rc slice str string sync task vec";
const ONLY_IN_STD: &str = "backtrace env fs io os path process thread";

/// Whether `use glob::*` imports a module called `name`. `glob` is no path of the program's own.
pub fn has_module(glob: &Path, name: &str) -> bool {
    let lists: &[&str] = match glob.segments.last().map_or("", String::as_str) {
        "std" => &[IN_CORE, IN_ALLOC, ONLY_IN_STD],
        "core" => &[IN_CORE],
        "alloc" if glob.segments.len() == 1 => &[IN_ALLOC],
        "collections" => {
            &["binary_heap btree_map btree_set hash_map hash_set linked_list vec_deque"]
        }
        "env" | "f32" | "f64" => &["consts"],
        "ffi" => &["c_str os_str"],
        "io" => &["prelude"],
        "sync" => &["atomic mpsc"],
        _ => &[],
    };
    lists.iter().flat_map(|list| list.split(' ')).any(|module| module == name)
}
