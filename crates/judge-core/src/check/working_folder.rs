//! An ICPC output validator runs in a folder that holds the submission, and must not be taken over by it.

use judge_exec::{File, Process};

use crate::build::Built;

/// The validator starts from a copy of its files in here. Its imports then find its own modules and the system's, and
/// never a submission that is called `random.py`.
const OWN_FOLDER: &str = ".validator";

/// Adds `submission`'s files to a call of `validator`, except those that would land in a `reserved` folder.
pub(super) fn share(call: &mut Process, validator: &Built, submission: &Built, reserved: &[&str]) {
    let own = validator.files();
    let entry = call.argv.iter_mut().find_map(|arg| {
        let file = own.iter().find(|file| file.name == arg.strip_prefix("./").unwrap_or(arg))?;
        Some((arg, file))
    });
    // Java starts at a class, which it looks for in the working folder, so there no submission is safe.
    let Some((arg, entry)) = entry else { return };
    *arg = format!("./{OWN_FOLDER}/{}", entry.name);

    // A validator may also read its other files from the working folder, so those stay there and win.
    let stays = own.iter().filter(|file| file.name != entry.name).map(|file| top(&file.name));
    let taken: Vec<&str> = stays.chain(reserved.iter().copied()).chain([OWN_FOLDER]).collect();
    let mut shown = submission.authors_files();
    shown.retain(|file| !taken.contains(&top(&file.name)));
    call.inputs.retain(|file| file.name != entry.name);
    call.inputs.extend(shown);
    for file in own {
        let mut copy: File = file.clone();
        copy.name = format!("{OWN_FOLDER}/{}", file.name);
        call.inputs.push(copy);
    }
}

fn top(path: &str) -> &str {
    path.split('/').next().unwrap_or(path)
}
