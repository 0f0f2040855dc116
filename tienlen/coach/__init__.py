"""The coach: reviews of a seat's choices, and the reasons for its mistakes."""
