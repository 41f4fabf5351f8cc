"""kubectl-mcp-admin: the read tools and, only when KUBECTL_READONLY is false, one that writes."""

from datetime import UTC, datetime

from netops_fleet.kit import Arguments, Route, Write, serve, tool
from netops_fleet.kit.rows import dig
from netops_fleet.kubectl.cluster import Cluster
from netops_fleet.kubectl.records import workload_of
from netops_fleet.kubectl.tools import READ_TOOLS, Name

_PATH = "/apis/apps/v1/namespaces/{namespace}/deployments/{deployment}"
READ, PATCH = Route("GET", _PATH), Route("PATCH", _PATH, writes=True)


class OfDeployment(Arguments):
    namespace: Name
    deployment: Name


@tool(READ, PATCH)
async def restart_deployment(cluster: Cluster, target: OfDeployment) -> Write:
    """Replace a deployment's pods, as `kubectl rollout restart` does."""
    row = (await cluster.request(READ, dict(target))).json()
    now, stamp = (
        workload_of(row, "deployment"),
        {"kubectl.kubernetes.io/restartedAt": datetime.now(UTC).isoformat()},
    )
    return Write(
        f"Restart the deployment {target.namespace}/{target.deployment}, of which {now.ready} of {now.wanted} "
        f"replicas are ready. Its strategy is {dig(row, 'spec', 'strategy', 'type')}.",
        lambda: cluster.request(
            PATCH, dict(target), patch={"spec": {"template": {"metadata": {"annotations": stamp}}}}
        ),
    )


ALL_TOOLS = (*READ_TOOLS, restart_deployment)


def main() -> None:
    serve("kubectl", ALL_TOOLS, Cluster)


if __name__ == "__main__":
    main()
