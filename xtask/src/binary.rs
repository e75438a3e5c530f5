//! What a built file asks of the system that it is to run on, and how large it is.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use goblin::Object;
use goblin::elf::{Elf, program_header::PT_LOAD};
use goblin::mach::{Mach, MachO, SingleArch};

use crate::platform::{Edition, Platform, System};
use crate::toolchain::{ANDROID_PAGE, OLDEST_GLIBC};

const ENTRY: &str = "gdext_rust_init";
const SAFEGUARD: &[u8] = b": access to instance with ID ";
/// The starts of the names of libraries that every such system has.
const ON_LINUX: &[&str] = &[
    "libc.so",
    "libm.so",
    "libdl.so",
    "libpthread.so",
    "librt.so",
    "ld-linux",
];
const ON_ANDROID: &[&str] = &["libc.so", "libm.so", "libdl.so", "liblog.so"];
const ON_APPLE: &[&str] = &["self", "/usr/lib/"];
const ON_WINDOWS_10: &[&str] = &[
    "kernel32.dll",
    "ntdll.dll",
    "advapi32.dll",
    "userenv.dll",
    "ws2_32.dll",
    "bcryptprimitives.dll",
    "api-ms-win-core-",
    "api-ms-win-crt-",
];

fn check_needs(needed: &[&str], present: &[&str]) -> Result<()> {
    let is_present = |name: &&&str| present.iter().any(|it| name.to_lowercase().starts_with(it));
    match needed.iter().find(|name| !is_present(name)) {
        Some(name) => bail!("it needs {name}, which a player may not have"),
        None => Ok(()),
    }
}

fn newest_glibc(elf: &Elf<'_>) -> Option<(u32, u32)> {
    let version = |name: &str| {
        let mut numbers = name.strip_prefix("GLIBC_")?.split('.').map(str::parse);
        Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
    };
    elf.dynstrtab
        .to_vec()
        .ok()?
        .into_iter()
        .filter_map(version)
        .max()
}

fn check_elf(elf: &Elf<'_>, system: System) -> Result<()> {
    if system == System::Android {
        let mut loaded = elf.program_headers.iter().filter(|it| it.p_type == PT_LOAD);
        ensure!(
            loaded.all(|it| it.p_align >= ANDROID_PAGE),
            "it does not suit pages of 16 KB"
        );
        return check_needs(&elf.libraries, ON_ANDROID);
    }
    let glibc = newest_glibc(elf).context("it names no glibc")?;
    ensure!(
        glibc <= OLDEST_GLIBC,
        "it needs glibc {}.{}",
        glibc.0,
        glibc.1
    );
    check_needs(&elf.libraries, ON_LINUX)
}

fn check_mach(mach: &MachO<'_>) -> Result<Vec<String>> {
    // The first is its own name.
    check_needs(&mach.libs[1..], ON_APPLE)?;
    Ok(mach.exports()?.into_iter().map(|it| it.name).collect())
}

/// Checks a program or a library. Returns the names that it exports for each processor.
pub fn check(platform: &Platform, bytes: &[u8]) -> Result<Vec<Vec<String>>> {
    Ok(match Object::parse(bytes)? {
        Object::Elf(elf) => {
            check_elf(&elf, platform.system)?;
            let defined = elf.dynsyms.iter().filter(|it| !it.is_import());
            let names = defined.filter_map(|it| elf.dynstrtab.get_at(it.st_name));
            vec![names.map(String::from).collect()]
        }
        Object::PE(pe) => {
            check_needs(&pe.libraries, ON_WINDOWS_10)?;
            vec![
                pe.exports
                    .iter()
                    .filter_map(|it| Some(it.name?.into()))
                    .collect(),
            ]
        }
        Object::Mach(Mach::Binary(mach)) => vec![check_mach(&mach)?],
        Object::Mach(Mach::Fat(fat)) => (fat.into_iter())
            .map(|part| match part? {
                SingleArch::MachO(mach) => check_mach(&mach),
                SingleArch::Archive(_) => bail!("it holds an archive"),
            })
            .collect::<Result<_>>()?,
        _ => bail!("it is no program or library"),
    })
}

/// With gzip and with Brotli, each at its best.
fn packed_sizes(bytes: &[u8]) -> Result<[usize; 2]> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    gzip.write_all(bytes)?;
    let mut brotli = Vec::new();
    brotli::BrotliCompress(&mut &*bytes, &mut brotli, &Default::default())?;
    Ok([gzip.finish()?.len(), brotli.len()])
}

/// Checks a library, and prints its size. The web's are checked by running them.
pub fn check_library(platform: &Platform, edition: Edition, library: &Path) -> Result<()> {
    let (bytes, name) = (std::fs::read(library)?, platform.library(edition));
    let is_web = matches!(platform.system, System::Web { .. });
    if !is_web {
        let exports = check(platform, &bytes).with_context(|| name.display().to_string())?;
        let has_entry = |names: &&Vec<String>| names.iter().any(|it| it.ends_with(ENTRY));
        let entries = exports.iter().filter(has_entry).count();
        ensure!(
            entries == platform.targets.len(),
            "{} lacks {ENTRY}",
            name.display()
        );
    }
    let has = |text: &[u8]| bytes.windows(text.len()).any(|it| it == text);
    ensure!(
        !(is_web && has(b"pthread_create")),
        "{} starts threads, and a page that waits for one is blocked",
        name.display()
    );
    ensure!(
        has(SAFEGUARD),
        "{} was built without the bindings' check for freed objects",
        name.display()
    );
    println!("{}: {} KB", name.display(), bytes.len() / 1000);
    if is_web {
        let [gzip, brotli] = packed_sizes(&bytes)?.map(|size| size / 1000);
        println!("  {gzip} KB with gzip, and {brotli} KB with Brotli");
    }
    Ok(())
}

#[test]
fn a_library_that_a_plain_system_lacks_is_refused() {
    assert!(
        check_needs(
            &["KERNEL32.dll", "api-ms-win-crt-heap-l1-1-0.dll"],
            ON_WINDOWS_10
        )
        .is_ok()
    );
    for extra in [
        "VCRUNTIME140.dll",
        "libgcc_s_seh-1.dll",
        "libwinpthread-1.dll",
    ] {
        assert!(check_needs(&["KERNEL32.dll", extra], ON_WINDOWS_10).is_err());
    }
}

/// This program was linked against the machine's own glibc, for pages of 4 KB.
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn an_ordinary_linux_build_is_refused() {
    let bytes = std::fs::read(std::env::current_exe().unwrap()).unwrap();
    let refusal = |name| {
        check(crate::platform::named(name).unwrap(), &bytes)
            .unwrap_err()
            .to_string()
    };
    assert!(refusal("linux-x86_64").starts_with("it needs"));
    assert!(refusal("android-arm64").contains("16 KB"));
}
