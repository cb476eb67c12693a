import './jobs/1-plot';
import './jobs/2-packet';
import './jobs/3-flash';
import './jobs/4-pid';
