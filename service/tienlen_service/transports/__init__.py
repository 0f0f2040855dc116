"""The ways in to the service. Each adapts one kind of server to `dispatch`."""
