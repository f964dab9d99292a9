//! The object that the page gives the module. `web/game/contract.ts` has its type.

use js_sys::Uint8Array;
use roundel_ui::browser::{self, Visit};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// See [`browser::Host`] and [`Visit`].
    pub type Host;

    #[wasm_bindgen(method, getter)]
    fn query(this: &Host) -> String;
    #[wasm_bindgen(method, getter)]
    fn languages(this: &Host) -> Vec<String>;
    #[wasm_bindgen(method, getter, js_name = reducedMotion)]
    fn reduced_motion(this: &Host) -> bool;
    #[wasm_bindgen(method, getter)]
    fn touch(this: &Host) -> bool;
    #[wasm_bindgen(method, getter)]
    fn entropy(this: &Host) -> f64;

    #[wasm_bindgen(method)]
    fn read(this: &Host, name: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    fn write(this: &Host, name: &str, bytes: Option<Uint8Array>);
    #[wasm_bindgen(method, js_name = pickPictures)]
    fn pick_pictures(this: &Host);
    #[wasm_bindgen(method, js_name = pickReplay)]
    fn pick_replay(this: &Host);
    #[wasm_bindgen(method)]
    fn download(this: &Host, name: &str, bytes: Uint8Array);
    #[wasm_bindgen(method)]
    fn share(this: &Host, query: &str);
    #[wasm_bindgen(method, js_name = watchTilt)]
    fn watch_tilt(this: &Host, on: bool);
    #[wasm_bindgen(method, js_name = openMedalWall)]
    fn open_medal_wall(this: &Host);
    #[wasm_bindgen(method)]
    fn show(this: &Host, title: &str, language: &str);
}

impl Host {
    pub(crate) fn visit(&self) -> Visit {
        Visit {
            query: self.query(),
            languages: self.languages(),
            reduced_motion: self.reduced_motion(),
            touch: self.touch(),
            entropy: self.entropy() as u64,
        }
    }
}

/// Bytes go out as copies: the page keeps them, and a view of the module's memory would change under it.
impl browser::Host for Host {
    fn read(&self, name: &str) -> Option<Vec<u8>> {
        self.read(name)
    }

    fn write(&self, name: &str, bytes: Option<&[u8]>) {
        self.write(name, bytes.map(Uint8Array::from));
    }

    fn pick_pictures(&self) {
        self.pick_pictures();
    }

    fn pick_replay(&self) {
        self.pick_replay();
    }

    fn download(&self, name: &str, bytes: &[u8]) {
        self.download(name, bytes.into());
    }

    fn share(&self, query: &str) {
        self.share(query);
    }

    fn watch_tilt(&self, on: bool) {
        self.watch_tilt(on);
    }

    fn open_medal_wall(&self) {
        self.open_medal_wall();
    }

    fn show(&self, title: &str, language: &str) {
        self.show(title, language);
    }
}
