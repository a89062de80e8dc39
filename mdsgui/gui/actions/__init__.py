"""What menus, buttons and banners do."""
