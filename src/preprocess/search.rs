//! Finding headers. No path is looked at twice, and no file is read twice.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Options, headers};
use crate::source::{self, Symbol};

/// The folder that the built-in headers appear to be in.
const BUILT_IN: &str = "<built-in>";

pub struct Search {
    folders: Vec<Folder>,
    headers: Vec<Header>,
    /// What is at each path that has been tried.
    paths: FxHashMap<OsString, Option<HeaderId>>,
    /// Whether each folder in which a header was missing exists at all.
    parents: FxHashMap<OsString, bool>,
    /// The canonical paths of the files that hold `#pragma once`.
    read_once: FxHashSet<PathBuf>,
    is_cxx: bool,
}

struct Folder {
    path: PathBuf,
    is_system: bool,
}

#[derive(Clone, Copy)]
pub struct HeaderId(usize);

pub struct Header {
    pub path: PathBuf,
    pub text: Arc<[u8]>,
    /// The macro that, while it is defined, makes the whole file a skipped group.
    pub guard: Option<Symbol>,
    canonical: Option<PathBuf>,
}

/// How an open file was found.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub header: Option<HeaderId>,
    pub is_system: bool,
    /// The folder at which its `#include_next` starts.
    next_folder: usize,
}

impl Place {
    /// For text of the implementation's own that is in no file.
    pub const SYSTEM: Place = Place { header: None, is_system: true, next_folder: 0 };
}

pub struct Found {
    pub header: HeaderId,
    pub place: Place,
}

/// Where a search looks first.
#[derive(Clone, Copy)]
pub enum Start {
    /// For `-include`.
    WorkingFolder,
    /// For `"name"`.
    BesideIncluder,
    /// For `<name>`.
    FirstFolder,
    /// For `#include_next`.
    NextFolder,
}

impl Search {
    pub fn new(options: &Options) -> Search {
        let multiarch = options.target.multiarch;
        let mut system = [options.system_dirs.clone(), from_environment("C_INCLUDE_PATH")].concat();
        let standard = [
            BUILT_IN.into(),
            "/usr/local/include".into(),
            format!("/usr/include/{multiarch}").into(),
            format!("/usr/{multiarch}/include").into(),
            "/usr/include".into(),
        ];
        // A folder keeps its place among the system's, where `#include_next` counts on it to be.
        system.retain(|path| !standard.contains(path));
        system.extend(standard);
        let mut user = [options.include_dirs.clone(), from_environment("CPATH")].concat();
        user.retain(|path| !system.contains(path));
        let is_cxx = options.standard.is_cxx;
        system.retain(|path| !is_cxx || path == Path::new(BUILT_IN));
        let user = user.into_iter().map(|path| Folder { path, is_system: false });
        let system = system.into_iter().map(|path| Folder { path, is_system: true });
        let mut seen = FxHashSet::default();
        let folders =
            user.chain(system).filter(|folder| seen.insert(folder.path.clone())).collect();
        Search {
            folders,
            headers: Vec::new(),
            paths: FxHashMap::default(),
            parents: FxHashMap::default(),
            read_once: FxHashSet::default(),
            is_cxx,
        }
    }

    pub fn add_main_file(&mut self, path: &Path, text: Arc<[u8]>) -> Place {
        Place { header: Some(self.add(path.to_owned(), text)), ..Place::default() }
    }

    pub fn main_file(&self) -> &Path {
        &self.headers[0].path
    }

    /// The header that `name` means in a file that was found at `from`.
    pub fn find(&mut self, name: &Path, start: Start, from: Place) -> io::Result<Option<Found>> {
        let first = match start {
            Start::BesideIncluder if name.is_relative() => {
                from.header.and_then(|includer| self[includer].path.parent())
            }
            _ if name.is_absolute() => Some(Path::new("")),
            Start::WorkingFolder => Some(Path::new("")),
            _ => None,
        };
        if let Some(path) = first.map(|folder| folder.join(name))
            && let Some(header) = self.look_at(path)?
        {
            return Ok(Some(Found { header, place: Place { header: Some(header), ..from } }));
        }
        let first = if matches!(start, Start::NextFolder) { from.next_folder } else { 0 };
        for index in first..self.folders.len() {
            if let Some(header) = self.look_at(self.folders[index].path.join(name))? {
                let is_system = self.folders[index].is_system || from.is_system;
                let place = Place { header: Some(header), is_system, next_folder: index + 1 };
                return Ok(Some(Found { header, place }));
            }
        }
        Ok(None)
    }

    /// Carries out `#pragma once`.
    pub fn mark_read_once(&mut self, header: HeaderId) {
        let canonical = self.headers[header.0].canonical().to_owned();
        self.read_once.insert(canonical);
    }

    pub fn is_read_once(&mut self, header: HeaderId) -> bool {
        !self.read_once.is_empty() && self.read_once.contains(self.headers[header.0].canonical())
    }

    pub fn set_guard(&mut self, header: HeaderId, guard: Symbol) {
        self.headers[header.0].guard = Some(guard);
    }

    fn look_at(&mut self, path: PathBuf) -> io::Result<Option<HeaderId>> {
        if let Some(&known) = self.paths.get(path.as_os_str()) {
            return Ok(known);
        }
        let text = match path.to_str().and_then(|path| path.strip_prefix(BUILT_IN)) {
            Some(name) => {
                let name = name.trim_start_matches('/');
                let name = if self.is_cxx { headers::for_cxx(name) } else { Some(name) };
                name.and_then(headers::find).map(Arc::from)
            }
            None => self.read(&path)?,
        };
        let header = text.map(|text| self.add(path.clone(), text));
        self.paths.insert(path.into_os_string(), header);
        Ok(header)
    }

    fn read(&mut self, path: &Path) -> io::Result<Option<Arc<[u8]>>> {
        let parent = path.parent().unwrap_or(path);
        let parent_exists = self.parents.get(parent.as_os_str()).copied();
        if parent_exists == Some(false) {
            return Ok(None);
        }
        // Only a regular file is opened: a pipe or a device might never end.
        if !path.is_file() {
            if parent_exists.is_none() {
                self.parents.insert(parent.into(), parent.join(".").is_dir());
            }
            return Ok(None);
        }
        source::read(path).map(Some)
    }

    fn add(&mut self, path: PathBuf, text: Arc<[u8]>) -> HeaderId {
        self.headers.push(Header { path, text, guard: None, canonical: None });
        HeaderId(self.headers.len() - 1)
    }
}

impl Header {
    fn canonical(&mut self) -> &Path {
        let path = &self.path;
        self.canonical.get_or_insert_with(|| path.canonicalize().unwrap_or_else(|_| path.clone()))
    }
}

impl std::ops::Index<HeaderId> for Search {
    type Output = Header;

    fn index(&self, id: HeaderId) -> &Header {
        &self.headers[id.0]
    }
}

fn from_environment(variable: &str) -> Vec<PathBuf> {
    let list = std::env::var_os(variable).filter(|list| !list.is_empty());
    list.iter().flat_map(std::env::split_paths).collect()
}
