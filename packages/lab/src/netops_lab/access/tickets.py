"""What support staff and alerts say. Each gives a symptom, which several faults share, and never a cause."""

SITE_SLOW = (
    "Several customers on {site} say their internet is very slow.",
    "Speed tests at {site} are far below plan since this morning, lots of calls",
    "ALERT: latency to subscribers above threshold, site={site}",
    "{site}: video keeps buffering for a number of customers. Can someone take a look?",
    "Packet loss reported by customers served from {site}",
)
SOME_OFFLINE = (
    "A group of customers at {site} have no internet. Others there are fine.",
    "ALERT: active sessions dropped sharply, site={site}",
    "Getting calls from {site}, several subscribers offline at once",
    "Partial outage at {site}: some customers lost service in the last hour.",
)
BUSINESS_OFFLINE = (
    "A business customer on an Ethernet line at {site} has no service.",
    "{site}: leased line customer reports their circuit is dead",
    "Office connected at {site} cannot reach anything since about half an hour ago.",
)
UNSTABLE = (
    "Connections at {site} drop for a few seconds and come back.",
    "ALERT: intermittent ping loss, site={site}",
    "Customers at {site} say calls keep cutting out, it comes and goes",
    "{site} has been unstable for the last half hour.",
)
SITE_ALARM = (
    "ALERT: cabinet alarm raised, site={site}",
    "Got an SMS alarm from {site}. No customer calls so far. Is everything OK there?",
    "A storm went through {site}. Is the site at risk of going down?",
    "Monitoring shows a power warning for {site}, please check",
)
ONE_OFFLINE = (
    "Customer {subscriber} at {site} has no internet.",
    "{subscriber} ({site}) called: connection is completely down",
    "ALERT: subscriber offline, id={subscriber} site={site}",
    "No service at {subscriber} since last night. The neighbours in {site} are fine.",
)
ONE_POOR = (
    "Customer {subscriber} at {site} complains of slow speeds.",
    "{subscriber} ({site}) says the connection keeps dropping and is slow when it works",
    "Poor service for {subscriber} on {site}, third call this week. Router already rebooted.",
    "ALERT: packet loss to subscriber, id={subscriber} site={site}",
)
