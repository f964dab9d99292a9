//! Sound on the desktop: a thread that holds the device while there is something to play, and otherwise sleeps.

#[cfg_attr(any(target_os = "macos", windows), path = "cpal.rs")]
#[cfg_attr(not(any(target_os = "macos", windows)), path = "alsa.rs")]
mod device;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use self::device::Device;
use crate::gate::MAX_VOICES;
use crate::note::Note;

/// Silence is played for this long after a sound: longer than a device's buffer, so that no sound is left in it.
const TAIL_SECONDS: f64 = 0.5;
/// How long an idle device is kept.
const LINGER: Duration = Duration::from_secs(5);
/// How long a missing or broken device is left alone.
const RETRY: Duration = Duration::from_secs(3);
/// A device that takes no samples for this long is broken.
const STALL: Duration = Duration::from_secs(2);
/// Of the notes that pile up while a device opens, only the last few are still worth hearing.
const BACKLOG: usize = 4;

#[derive(Debug)]
pub(crate) struct Output {
    epoch: Instant,
    /// The bits of an `f32`.
    gain: Arc<AtomicU32>,
    notes: Option<SyncSender<Note>>,
}

impl Output {
    pub(crate) fn new() -> Self {
        Self { epoch: Instant::now(), gain: Arc::new(1.0_f32.to_bits().into()), notes: None }
    }

    pub(crate) fn now(&self) -> Option<f64> {
        Some(self.epoch.elapsed().as_secs_f64())
    }

    pub(crate) fn set_gain(&self, gain: f32) {
        self.gain.store(gain.to_bits(), Ordering::Relaxed);
    }

    pub(crate) fn play(&mut self, note: Note) {
        let notes = self.notes.get_or_insert_with(|| {
            let ((sender, receiver), gain) = (sync_channel(MAX_VOICES), Arc::clone(&self.gain));
            let _ = thread::Builder::new().name("sound".into()).spawn(move || serve(&receiver, &gain));
            sender
        });
        // With a full queue or no thread, the note goes unheard.
        let _ = notes.try_send(note);
    }
}

/// Runs until the speaker is dropped and its last sound has ended.
fn serve(notes: &Receiver<Note>, gain: &AtomicU32) {
    let mut retry_at = Instant::now();
    for first in notes {
        if Instant::now() >= retry_at && perform(first, notes, gain).is_none() {
            retry_at = Instant::now() + RETRY;
        }
    }
}

/// Opens the device and plays until a long silence. `None` if the device fails.
fn perform(first: Note, notes: &Receiver<Note>, gain: &AtomicU32) -> Option<()> {
    let mut device = Device::open()?;
    let mut due: Vec<Note> = [first].into_iter().chain(notes.try_iter()).collect();
    due.drain(..due.len().saturating_sub(BACKLOG));
    let mut last_sound_at = 0.0;
    loop {
        due.extend(notes.try_iter());
        let now = device.with_mixer(|mixer| {
            mixer.set_gain(f32::from_bits(gain.load(Ordering::Relaxed)));
            due.drain(..).for_each(|note| mixer.start(note));
            if !mixer.is_silent() {
                last_sound_at = mixer.seconds();
            }
            mixer.seconds()
        })?;
        if now - last_sound_at < TAIL_SECONDS {
            device.advance()?;
        } else {
            device.rest();
            let Ok(note) = notes.recv_timeout(LINGER) else { return Some(()) };
            due.push(note);
            last_sound_at = now;
        }
    }
}
