import './extensions/outside';
import './extensions/mcp';
