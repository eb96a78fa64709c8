from tests.access import ANYONE, ORGANISER, STAFF

RULES = [
    (ANYONE, "healthz login join restore_first"),
    (STAFF, "logout backup_warning phones phones_panel"),
    (ORGANISER, "switch_phones own_phone_link member invitation"),
    (ORGANISER, "remove_deleted_event"),
    (ORGANISER, "team new_link remove_volunteer backups back_up_now download_fresh_backup download_backup"),
]
