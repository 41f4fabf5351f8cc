"""The files beside a frr.conf: interfaces, and nftables."""
