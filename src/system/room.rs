//! The memory and disk space that work may use.

use std::path::Path;

use sysinfo::{CGroupLimits, Process, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::host::Room;

/// The free memory of a platform that does not report it.
const ASSUMED_MEMORY: u64 = 64 << 30;
/// The address space that a thread takes: its stack, and the 64 MiB heap that glibc gives it.
const THREAD_BYTES: u64 = 66 << 20;

/// What this process has now, if it is to write in `folder`, which need not exist yet.
pub fn here(folder: &Path) -> Room {
    let threads = rayon::current_num_threads() as u64;
    let (memory, mapped) = free_and_mapped_memory().unwrap_or((ASSUMED_MEMORY, 0));
    let folder = std::path::absolute(folder).unwrap_or_default();
    let disk = folder.ancestors().find_map(|folder| fs4::statvfs(folder).ok());
    // Some network file systems report a size of 0.
    let disk = disk.filter(|disk| disk.total_space() > 0);
    Room {
        way_out: None,
        memory,
        address_space: address_space_limit().map_or(u64::MAX, |limit| {
            let left = limit.saturating_sub(mapped);
            // Threads share a heap when there is no room for more, so a small solve still runs.
            // Its share goes by the limit: what is left varies with the heaps made so far.
            left.saturating_sub(2 * (threads + 1) * THREAD_BYTES).max(left.min(limit / 32))
        }),
        disk: disk.map_or(u64::MAX, |disk| disk.available_space()),
    }
}

fn free_and_mapped_memory() -> Option<(u64, u64)> {
    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    let memory = ProcessRefreshKind::nothing().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
    let process = system.process(pid);
    let free = free_memory(system.available_memory(), process.and_then(Process::cgroup_limits))?;
    Some((free, process.map_or(0, Process::virtual_memory)))
}

/// `None` on a platform that reports nothing. A cgroup's own `free_memory` would count the page
/// cache as used, which the kernel gives up on demand and which grows until the limit is reached.
fn free_memory(available: u64, cgroup: Option<CGroupLimits>) -> Option<u64> {
    let left = cgroup.map_or(u64::MAX, |cgroup| cgroup.total_memory.saturating_sub(cgroup.rss));
    (available > 0).then(|| available.min(left))
}

fn address_space_limit() -> Option<u64> {
    #[cfg(target_os = "linux")]
    return rustix::process::getrlimit(rustix::process::Resource::As).current;
    #[cfg(not(target_os = "linux"))]
    None
}

#[test]
fn a_cgroup_leaves_its_limit_less_what_its_programs_hold() {
    // The page cache has taken all that the programs left.
    let cgroup = |rss| Some(CGroupLimits { total_memory: 8, rss, free_memory: 0, free_swap: 0 });
    assert_eq!(free_memory(100, cgroup(3)), Some(5));
    assert_eq!(free_memory(4, cgroup(3)), Some(4));
    assert_eq!(free_memory(100, cgroup(9)), Some(0));
    assert_eq!([100, 0].map(|available| free_memory(available, None)), [Some(100), None]);
}
