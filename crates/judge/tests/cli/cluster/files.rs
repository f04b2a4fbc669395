//! The object store may be damaged, expired or full.

use judge_exec::Digest;
use serde_json::Value;

use super::{Nats, site};
use crate::support::Site;

const RUN: [&str; 7] = ["run", "echo", "copy.sh", "--time", "5s", "--json", "--no-cache"];

/// `echo`, whose input has to go through the object store, and that input.
fn echo(lines: usize) -> (Site, String) {
    let (site, text) = (site(), (0..lines).map(|line| format!("{line}\n")).collect::<String>());
    site.write("echo/1.in", &text).write("echo/1.ans", &text).write("copy.sh", "cat");
    (site, text)
}

fn plant(nats: &Nats, meant: &str) {
    let (name, bytes) = (Digest::of(meant.as_bytes()).to_string(), meant.replace('7', "8"));
    nats.administer(async |_, jetstream| {
        jetstream.get_object_store("judge-files").await.unwrap().put(&*name, &mut bytes.as_bytes()).await.unwrap();
    });
}

fn resubmitted(nats: &Nats, site: &Site) -> Value {
    nats.judge(site, &RUN).exits(0).json()["cluster"]["resubmitted"].take()
}

#[test]
#[ignore = "needs nats-server"]
fn a_worker_fetches_a_file_once_and_all_that_is_stored_expires() {
    let ((site, _), nats) = (echo(400_000), Nats::start());
    let worker = nats.worker("a");
    assert_eq!(resubmitted(&nats, &site), 0);
    nats.administer(async |_, jetstream| {
        for name in ["JUDGE_WORK", "OBJ_judge-files"] {
            assert_eq!(jetstream.get_stream(name).await.unwrap().cached_info().config.max_age.as_secs(), 3600);
        }
        let files = jetstream.get_stream("OBJ_judge-files").await.unwrap();
        assert!(files.purge().filter("$O.judge-files.C.>").await.unwrap().purged > 0);
    });
    assert_eq!(resubmitted(&nats, &site), 0);

    // A worker that does need it finds that its chunks are gone, which is how an object expires.
    drop(worker);
    let _newcomer = nats.worker("b");
    assert_eq!(resubmitted(&nats, &site), 1);
}

#[test]
#[ignore = "needs nats-server"]
fn a_damaged_input_or_output_is_noticed_and_replaced() {
    let ((site, text), nats) = (echo(5000), Nats::start());
    let _worker = nats.worker("a");
    plant(&nats, &text);
    assert_eq!(resubmitted(&nats, &site), 1);

    site.write("copy.sh", "cat; echo");
    plant(&nats, &format!("{text}\n"));
    assert_eq!(resubmitted(&nats, &site), 1);
}

#[test]
#[ignore = "needs nats-server"]
fn a_full_server_is_a_judge_error_that_says_so() {
    let ((site, _), nats) = (echo(400_000), Nats::with("jetstream { store_dir: store, max_file_store: 1MB }"));
    let _worker = nats.worker("a");
    assert_eq!(
        nats.judge(&site, &RUN).exits(3).says("has no room left; raise its `max_file_store`").json()["verdict"],
        "JE"
    );
}
