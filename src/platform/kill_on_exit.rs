//! Ties an engine, and whatever it starts, to the runner's life, however the runner ends.

use std::io;
use std::process::{Child, Command};

/// A shell that leads the engine's process group, and kills that group when its input closes. The system closes it
/// even after `kill -9`, which no signal handler would see.
#[cfg(unix)]
pub(crate) struct KillOnExit(Option<Child>);

#[cfg(unix)]
impl KillOnExit {
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, KillOnExit)> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"]).env_clear().process_group(0);
        let kill_on_exit = match shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn() {
            Ok(guard) => KillOnExit(Some(guard)),
            // In a container with no shell, engines end with the container.
            Err(error) if error.kind() == io::ErrorKind::NotFound => KillOnExit(None),
            Err(error) => return Err(error),
        };
        // A group of its own also keeps Ctrl-C from the engine, whose death would count as a crash.
        let group = kill_on_exit.0.as_ref().map_or(0, |guard| guard.id() as i32);
        Ok((command.process_group(group).spawn()?, kill_on_exit))
    }
}

#[cfg(unix)]
impl Drop for KillOnExit {
    fn drop(&mut self) {
        if let Some(guard) = &mut self.0 {
            // Waiting closes its input first.
            let _ = guard.wait();
        }
    }
}

/// A job object, whose processes the system ends when its last handle closes.
#[cfg(windows)]
pub(crate) struct KillOnExit {
    _job: win32job::Job,
}

#[cfg(windows)]
impl KillOnExit {
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, KillOnExit)> {
        use std::os::windows::io::AsRawHandle;
        use std::os::windows::process::CommandExt;

        use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_NO_WINDOW};

        let job = win32job::Job::create_with_limit_info(win32job::ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        // These keep Ctrl-C, Ctrl-Break and the closing of our console from the engine, whose death would count as a crash.
        let mut child = command.creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW).spawn()?;
        // A process that has already ended cannot join a job, and has no need to.
        if let Err(error) = job.assign_process(child.as_raw_handle() as isize)
            && !matches!(child.try_wait(), Ok(Some(_)))
        {
            let _ = child.kill();
            return Err(error.into());
        }
        Ok((child, KillOnExit { _job: job }))
    }
}
