//! Sharing work among threads. How work is divided never depends on their number, so neither do the results.

/// With fewer balls awake, handing work to another thread costs more than it saves.
#[cfg(feature = "threads")]
const MIN_AWAKE: usize = 6000;

/// The threads that a world may use. Clones of the world share them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Threads {
    #[cfg(feature = "threads")]
    count: usize,
    /// Started by the first step that has use for it. `None` within if the system refused.
    #[cfg(feature = "threads")]
    pool: std::sync::Arc<std::sync::OnceLock<Option<rayon::ThreadPool>>>,
}

/// The threads at work on one step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Crew {
    #[cfg(feature = "threads")]
    helpers: usize,
}

#[cfg(feature = "threads")]
impl Threads {
    pub(crate) fn new(count: usize) -> Self {
        Self { count: count.min(crate::limits::MAX_THREADS), ..Self::default() }
    }

    /// Runs a step of `world` with the crew that it deserves.
    pub(crate) fn run(world: &mut crate::World, step: fn(&mut crate::World)) {
        let count = world.threads.count;
        if count < 2 || world.awake_count() < MIN_AWAKE {
            return step(world);
        }
        let pool = world.threads.pool.clone();
        let Some(pool) = pool.get_or_init(|| rayon::ThreadPoolBuilder::new().num_threads(count).build().ok()) else {
            return step(world);
        };
        world.crew = Crew { helpers: count - 1 };
        pool.install(|| step(world));
        world.crew = Crew::default();
    }
}

#[cfg(not(feature = "threads"))]
impl Threads {
    pub(crate) fn new(_count: usize) -> Self {
        Self {}
    }

    pub(crate) fn run(world: &mut crate::World, step: fn(&mut crate::World)) {
        step(world);
    }
}

impl Crew {
    /// Does every job, in any order.
    #[inline]
    pub(crate) fn each<T>(self, jobs: impl Iterator<Item = T> + Send, work: impl Fn(T) + Sync) {
        #[cfg(feature = "threads")]
        if self.helpers > 0 && jobs.size_hint().1 != Some(1) {
            let jobs = std::sync::Mutex::new(jobs);
            let next = || jobs.lock().ok()?.next();
            return fork(self.helpers + 1, &|| std::iter::from_fn(next).for_each(&work));
        }
        jobs.for_each(work);
    }
}

#[cfg(feature = "threads")]
fn fork(count: usize, work: &(dyn Fn() + Sync)) {
    if count > 1 {
        rayon::join(|| fork(count / 2, work), || fork(count - count / 2, work));
    } else {
        work();
    }
}
