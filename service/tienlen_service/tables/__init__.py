"""Tables: what each action does to one, and how the server keeps them."""
