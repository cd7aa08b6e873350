"""What the lessons say. bot.ui.course puts them in order."""
