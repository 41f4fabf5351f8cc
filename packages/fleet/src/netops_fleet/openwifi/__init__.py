"""TIP OpenWiFi's cloud services."""
