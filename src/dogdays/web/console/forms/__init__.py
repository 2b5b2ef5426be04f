"""The console's forms. What makes a value right is for the functions behind them to say."""
