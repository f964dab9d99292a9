//! How much a visitor downloads. The browser tests hold the site to its limit; this only reports.

use std::path::Path;
use std::{fs, io};

use flate2::Compression;
use flate2::read::GzEncoder;

pub(crate) fn print(site: &Path) -> io::Result<()> {
    let mut paths = fs::read_dir(site)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    let mut total = 0;
    for path in paths {
        let bytes = gzipped(&path)?;
        total += bytes;
        println!("{:9.1} kB  {}", bytes as f64 / 1000.0, path.file_name().unwrap_or_default().display());
    }
    println!("{:9.1} kB  in all, gzipped", total as f64 / 1000.0);
    Ok(())
}

/// Of a file, or of each file in a folder.
fn gzipped(path: &Path) -> io::Result<u64> {
    if path.is_dir() {
        return fs::read_dir(path)?.map(|entry| gzipped(&entry?.path())).sum();
    }
    io::copy(&mut GzEncoder::new(fs::File::open(path)?, Compression::best()), &mut io::sink())
}
