"""What people see and decide: where each entry stands, and its verdict."""
