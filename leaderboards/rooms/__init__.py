"""Private races."""
