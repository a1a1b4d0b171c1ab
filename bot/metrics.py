"""What the process counts for Prometheus."""

from prometheus_client import Counter, Gauge, Histogram

UPDATES = Counter("hokm_updates", "Updates received from Telegram.")
THROTTLED = Counter(
    "hokm_throttled", "Updates and actions refused because one person sent too many."
)
MOVES = Counter("hokm_moves", "Moves stored.")
API_FAILURES = Counter("hokm_api_failures", "Bot API calls that failed.", ["kind"])
STORAGE_FAILURES = Counter("hokm_storage_failures", "Database operations that failed.")
SEARCH_FAILURES = Counter("hokm_search_failures", "Expert searches that fell back to normal.")
DAILY_SEARCHES = Counter(
    "hokm_daily_searches", "Choices of the daily deals' computers, made or shared.", ["outcome"]
)
GROUP_HANDS = Counter("hokm_group_hands", "Attempts to open a hand in a group.", ["outcome"])
APP_SOCKETS = Gauge("hokm_app_sockets", "Open sockets of the Mini App.")
APP_DROPS = Counter("hokm_app_drops", "Sockets that were refused or cut off.", ["why"])
TABLES = Gauge("hokm_tables", "Tables in memory: lobbies and matches in play.")
LEADER = Gauge("hokm_leader", "1 in the worker that delivers messages and runs the clocks.")
DELIVERY_SECONDS = Histogram(
    "hokm_delivery_seconds",
    "From a change to the start of the call that shows it.",
    ["urgency"],
    buckets=(0.1, 0.5, 1, 2, 4, 8, 30, 120),
)


def total(counter: Counter) -> int:
    samples = (sample for metric in counter.collect() for sample in metric.samples)
    return int(sum(each.value for each in samples if each.name.endswith("_total")))
