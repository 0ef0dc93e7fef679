"""Who is calling, what they may do in which space, and the record of what they did. docs/access.md is the manual."""
