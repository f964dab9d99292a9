//! The WebAssembly module behind `<roundel-wall>`: [`roundel_medals`] as functions of plain numbers.
//!
//! Its only caller is `web/src/engine.ts`, and the two change together. It is no library: nothing here is promised.

mod exports;

/// A smaller download than the standard allocator.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: rlsf::SmallGlobalTlsf = rlsf::SmallGlobalTlsf::new();
