from games.reporting.board_views import sitting_address as sitting_address
