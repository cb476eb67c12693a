import './jobs/1-plot';
import './jobs/2-packet';
import './jobs/3-flash';
import './jobs/4-pid';
import './jobs/5-overnight';
import './jobs/6-file';
import './jobs/7-switch';
import './jobs/8-share';
