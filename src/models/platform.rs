//! The platforms for which Microsoft publishes ONNX Runtime, as a Python wheel that holds the plain library.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

pub const RUNTIME_VERSION: &str = "1.32.0";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Platform {
    pub name: &'static str,
    pub wheel_tag: &'static str,
    pub wheel_sha256: &'static str,
    /// The library's file name.
    pub library: &'static str,
}

impl Platform {
    pub const ALL: [Self; 4] = [
        Self {
            name: "linux-x86_64",
            wheel_tag: "manylinux_2_28_x86_64",
            wheel_sha256: "5a34fc4dfeb5a7b4a74c95dcba1e773d722abda720b474edf1b0c419dc6d163d",
            library: "libonnxruntime.so.1.32.0",
        },
        Self {
            name: "linux-aarch64",
            wheel_tag: "manylinux_2_28_aarch64",
            wheel_sha256: "2303372a85299b6757b0e11e1cbf13e410ddf7e10c37f4b37e99d1c90e7daf7c",
            library: "libonnxruntime.so.1.32.0",
        },
        Self {
            name: "macos-aarch64",
            wheel_tag: "macosx_14_0_arm64",
            wheel_sha256: "366b9e53d07812cc5c92822cecf7563b76a8a0f32ba3bb8dd232a206ac3bcb6c",
            library: "libonnxruntime.1.32.0.dylib",
        },
        Self {
            name: "windows-x86_64",
            wheel_tag: "win_amd64",
            wheel_sha256: "d7e0c45cc5f456ad7805e6dd256a7662736cda9c2fd17becae194eb3c2f6df72",
            library: "onnxruntime.dll",
        },
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|platform| platform.name == name)
    }

    pub fn current() -> Result<Self> {
        Self::named(&format!("{OS}-{ARCH}")).with_context(|| {
            format!("ONNX Runtime is not published for {OS} on {ARCH}; build it, and name it in ORT_DYLIB_PATH")
        })
    }

    pub fn wheel_name(self) -> String {
        format!("onnxruntime-{RUNTIME_VERSION}-cp311-cp311-{}.whl", self.wheel_tag)
    }

    /// The library that came with Rungs's own wheel, which puts this program into a Python environment's `bin`.
    pub fn library_beside_program(self) -> Option<PathBuf> {
        // pipx and uv start it through a link.
        let program = std::env::current_exe().and_then(fs::canonicalize).ok()?;
        let environment = program.parent()?.parent().filter(|folder| folder.join("pyvenv.cfg").exists())?;
        fs::read_dir(environment.join("lib")).ok()?.find_map(|python| {
            let library = python.ok()?.path().join("site-packages/onnxruntime/capi").join(self.library);
            library.is_file().then_some(library)
        })
    }
}
