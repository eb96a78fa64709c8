"""A backup, the rewrite after erasure, and the check at start: `python -m benchmarks.backups`."""

from benchmarks.scratch import load_evening, milliseconds, scratch_folder, spread

RUNS = 5


def main() -> None:
    with scratch_folder():
        from django.db.transaction import atomic

        from tournament.management.base import DatabaseCommand
        from tournament.storage.backups.automatic import back_up, scrub_erased_data
        from tournament.storage.backups.folders import backups_folder, list_backups
        from tournament.storage.backups.state import read_state

        print("| People | File | Backup | Rewrite after erasure | Check at start |\n|---|---|---|---|---|")
        for people in (40, 5000):
            load_evening(f"of-{people}", people, drawn=4, boards=8)
            works = (lambda: back_up("change"), atomic(scrub_erased_data), DatabaseCommand().prepare)
            times = " | ".join(spread([milliseconds(work) for _run in range(RUNS)]) for work in works)
            if read_state().is_behind:
                raise SystemExit("a backup failed")
            print(f"| {people:,} | {list_backups(backups_folder())[0].size / 1e6:.1f} MB | {times} |")


if __name__ == "__main__":
    main()
