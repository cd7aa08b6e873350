"""Boards, invitations, and short news of them."""
