"""Edges between the parts of a deployment: Terraform references, and uses of Helm values."""
