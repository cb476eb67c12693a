import './extensions/admin';
import './extensions/backup';
import './extensions/mcp';
import './extensions/outside';
import './extensions/packs';
import './extensions/skills';
